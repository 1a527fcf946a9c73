import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { mirrorFolder, programsFolder } from "../tools/install.js";

/**
 * The whole environment of a program that the lab runs. It inherits nothing but PATH, so it finds no kubeconfig, no
 * cloud credentials and no proxy of the user's.
 */
export function sandboxEnvironment(home: string): NodeJS.ProcessEnv {
  const settings = join(home, "terraform.rc");
  writeFileSync(
    settings,
    `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(mirrorFolder)} }\n}\n`,
  );
  return {
    PATH: [programsFolder, process.env.PATH].join(delimiter),
    HOME: home,
    TMPDIR: home,
    TF_CLI_CONFIG_FILE: settings,
    TF_IN_AUTOMATION: "true",
    TF_INPUT: "false",
    TF_CLI_ARGS: "-no-color",
    CHECKPOINT_DISABLE: "true",
    AWS_EC2_METADATA_DISABLED: "true",
  };
}
