import type { KnownModule } from "./known-module.js";
import { onlyIf, outputsOf, passedOn, published } from "./sketching.js";

const addresses = ["id", "public_ip", "public_dns", "private_ip", "private_dns"];

/** A machine, which may be the one that runs Rancher. */
export const ec2Instance: KnownModule = {
  sources: published("terraform-aws-modules", "ec2-instance", "aws"),
  inputs: { create: true, user_data: null, user_data_base64: null },
  resources: { "aws_instance.this": { count: onlyIf("var.create"), ...passedOn("user_data", "user_data_base64") } },
  outputs: outputsOf(Object.fromEntries(addresses.map((name) => [name, `try(aws_instance.this[0].${name}, null)`]))),
};
