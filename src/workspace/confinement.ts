import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import type { FileTree } from "./listing.js";
import { isInside, kindOf, orUndefined, realLocation, realPath } from "./paths.js";

const terraformFile = /\.(?:tf|tofu|tfvars|hcl)(?:\.json)?$/;

/** Decides what the input, which may be hostile, can make the linter read. It takes real paths. */
export class Confinement {
  private readonly areas: readonly string[];
  private readonly home = orUndefined(() => realPath(homedir()));
  private readonly kubeconfig = this.home && realPath(join(this.home, ".kube", "config"));

  constructor(
    private readonly tree: FileTree,
    cwd: string,
    paths: readonly string[],
  ) {
    const folders = paths.map((path) => (kindOf(path) === "folder" ? realPath(path) : dirname(realLocation(path))));
    // A working directory such as `/` opens nothing more when all that is linted lies in repositories.
    const needsCwd = folders.length === 0 || folders.some((folder) => !tree.repositoryRootOf(folder));
    const places = needsCwd || tree.repositoryRootOf(cwd) ? [cwd, ...folders] : folders;
    this.areas = [...new Set(places.map((place) => tree.repositoryRootOf(place) ?? place))];
  }

  allows(real: string): boolean {
    const secrets = this.hiddenInHome(real);
    return (
      real !== this.kubeconfig &&
      !real.toLowerCase().split(sep).includes(".git") &&
      this.areas.some((area) => isInside(area, real) && (secrets === undefined || isInside(secrets, area)))
    );
  }

  /** Outside a repository nothing marks where a project ends, so a link may lead to shared Terraform anywhere. */
  allowsLink(link: string, real: string): boolean {
    if (this.allows(real)) return true;
    if (this.hiddenInHome(real) !== undefined) return false;
    const isTerraform = terraformFile.test(real);
    const repository = this.tree.repositoryRootOf(dirname(link));
    return repository ? isTerraform && isInside(repository, real) : isTerraform || kindOf(real) === "folder";
  }

  /** The dot file or folder of the home folder that holds a path, such as `~/.ssh`. */
  private hiddenInHome(real: string): string | undefined {
    if (this.home === undefined || !isInside(this.home, real)) return undefined;
    const [first = ""] = relative(this.home, real).split(sep);
    return first.startsWith(".") ? join(this.home, first) : undefined;
  }
}
