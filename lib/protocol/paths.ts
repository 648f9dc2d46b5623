/** The path that names the whole repo. */
export const ROOT = ".";

export function parentOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? ROOT : path.slice(0, slash);
}

export function pathIn(folder: string, name: string): string {
  return folder === ROOT ? name : `${folder}/${name}`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether `path` is `folder` itself or lies anywhere below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === ROOT || path === folder || (path.startsWith(folder) && path[folder.length] === "/");
}

/** The folders above a path, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let at = path; at !== ROOT; at = parentOf(at)) folders.push(parentOf(at));
  return folders;
}

/** A path as people type it (`./src/`, `src\a.ts`) in the form that module ids have. */
export function tidyPath(typed: string): string {
  return typed.split(/[\\/]/).filter((part) => part !== "" && part !== ".").join("/") || ROOT;
}

/** How many folders two paths start with together. */
export function sharedDepth(a: string, b: string): number {
  return ancestorsOf(a).filter((folder) => folder !== ROOT && isWithin(b, folder)).length;
}
