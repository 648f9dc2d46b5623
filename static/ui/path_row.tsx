import { FileCode, Folder } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { nameOf, parentOf, ROOT } from "../../lib/protocol/paths.ts";
import { pathSubject } from "../../lib/protocol/subject.ts";
import { type App, useApp } from "../state/app.ts";
import { Row } from "./row.tsx";

/** A file's name, after its folder if the repo has several files of that name. */
export function shortName({ graph }: App, path: string): string {
  const isShared = graph.index.value?.namesakes(path).some((other) => other !== path && nameOf(other) === nameOf(path));
  return isShared ? path.split("/").slice(nameOf(parentOf(path)) === "src" ? -3 : -2).join("/") : nameOf(path);
}

/** A path that shows its name first. The folder is dimmed, and is what gives way when there is no room. */
export function PathName({ path }: { path: string }): JSX.Element {
  return (
    <span class="path" title={path}>
      {parentOf(path) !== ROOT && (
        <span class="folder">
          <bdi>{parentOf(path)}/</bdi>
        </span>
      )}
      <span class="name">{nameOf(path)}</span>
    </span>
  );
}

interface Props {
  path: string;
  /** By default the path is selected and shown on the map. */
  onClick?(): unknown;
  children?: ComponentChildren;
}

export function PathRow({ path, onClick, children }: Props): JSX.Element {
  const app = useApp();
  const isFolder = app.graph.index.value?.has(path) && !app.graph.index.value.module(path);
  return (
    <Row
      icon={isFolder ? Folder : FileCode}
      lights={[path]}
      aside={children}
      onClick={onClick ?? (() => app.moves.reveal(pathSubject(path)))}
    >
      <PathName path={path} />
    </Row>
  );
}
