// Writes the JSON Schema of the configuration, for editors.
import { writeFileSync } from "node:fs";
import { z } from "zod";
import { configSchema } from "../src/engine/config/schema.js";

const schema = z.toJSONSchema(configSchema(), { target: "draft-7", io: "input" });
writeFileSync(new URL("../schema/config.schema.json", import.meta.url), JSON.stringify(schema, null, 2));
