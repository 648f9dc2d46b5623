import { FolderSearch, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { count, withCommas } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { EmptyState } from "../ui/empty_state.tsx";

/** What stands over the map: the scan's progress, or why there is nothing to see. */
export function MapNotice(): JSX.Element | null {
  const { graph, scenes } = useApp();
  const [scan, failure] = [graph.scan.value, graph.failure.value];
  if (failure) {
    return <EmptyState icon={TriangleAlert} title="The repo could not be scanned">{failure}</EmptyState>;
  }
  if (!scenes.scene.value) {
    return <EmptyState icon={FolderSearch} title="Scanning the repo">Listing its files…</EmptyState>;
  }
  if (scan) {
    return (
      <div class="map-banner" role="status">
        Scanning imports: {withCommas(scan.done)} of {count(scan.total, "file")}
        <progress aria-label="Scan" value={scan.done} max={scan.total || 1} />
      </div>
    );
  }
  if (!graph.graph.value?.modules.some(({ kind }) => kind !== "asset")) {
    return (
      <EmptyState icon={FolderSearch} title="There is no code in this folder">
        No source files were found, apart from any that git ignores. Add one and it appears here, or start again with
        {" "}
        <code>--repo</code> and another folder.
      </EmptyState>
    );
  }
  return null;
}
