import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { kindOf, orUndefined } from "./paths.js";

/** The sorted names in one folder. */
export interface Listing {
  /** Everything that is not a folder. */
  readonly files: readonly string[];
  readonly folders: readonly string[];
  readonly linkedFolders: readonly string[];
  /** The folder is there, but could not be listed. */
  readonly isUnreadable: boolean;
}

/** What has been learnt of the file tree, each fact asked for once. */
export class FileTree {
  private readonly listings = new Map<string, Listing>();
  private readonly repositories = new Map<string, string | undefined>();

  /** Empty for a folder that is absent or can't be read. */
  list(folder: string): Listing {
    const listing = this.listings.get(folder) ?? readListing(folder);
    this.listings.set(folder, listing);
    return listing;
  }

  repositoryRootOf(path: string): string | undefined {
    if (this.repositories.has(path)) return this.repositories.get(path);
    const parent = dirname(path);
    const above = (): string | undefined => (parent === path ? undefined : this.repositoryRootOf(parent));
    const root = kindOf(join(path, ".git")) === "absent" ? above() : path;
    this.repositories.set(path, root);
    return root;
  }
}

function readListing(folder: string): Listing {
  const files: string[] = [];
  const folders: string[] = [];
  const linkedFolders: string[] = [];
  const entries = orUndefined(() => readdirSync(folder, { withFileTypes: true }));
  for (const entry of entries ?? []) {
    if (entry.isDirectory()) folders.push(entry.name);
    else if (entry.isSymbolicLink() && kindOf(join(folder, entry.name)) === "folder") linkedFolders.push(entry.name);
    else files.push(entry.name);
  }
  const isUnreadable = !entries && kindOf(folder) === "folder";
  return { files: files.sort(), folders: folders.sort(), linkedFolders: linkedFolders.sort(), isUnreadable };
}
