// Installs the lab's programs and prints the folder that holds them.
import { runCommand } from "../harness/command.js";
import { installTools, programsFolder } from "./install.js";

await runCommand(() => {
  installTools();
  console.log(programsFolder);
  return 0;
});
