import { ExternalLink } from "lucide-preact";
import type { JSX } from "preact";
import { useApp } from "../state/app.ts";

const EDITORS = new Map([["vscode", "VS Code"], ["cursor", "Cursor"], ["zed", "Zed"], ["webstorm", "WebStorm"]]);

function editorUrl(editor: string, file: string, line: number): string {
  if (editor === "webstorm") return `webstorm://open?file=${encodeURIComponent(file)}&line=${line}`;
  const path = file.split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join("/").replace(/^(\w)%3A/, "$1:");
  // A network path starts with two slashes.
  return `${editor}://file/${/^[\\/]{2}/.test(file) ? "/" : ""}${path}:${line}`;
}

export function EditorLink({ path, line = 1 }: { path: string; line?: number }): JSX.Element | null {
  const { hello, memory } = useApp();
  const root = hello.value?.repo.root;
  const editor = EDITORS.has(memory.get("editor")) ? memory.get("editor") : "vscode";
  if (!root) return null;
  return (
    <>
      <select
        aria-label="Editor"
        value={editor}
        onChange={({ currentTarget }) => memory.set("editor", currentTarget.value)}
      >
        {[...EDITORS].map(([value, name]) => <option key={value} value={value}>{name}</option>)}
      </select>
      <a
        class="button icon"
        href={editorUrl(editor, `${root}/${path}`, line)}
        title="Open in editor"
        aria-label="Open in editor"
      >
        <ExternalLink size={15} />
      </a>
    </>
  );
}
