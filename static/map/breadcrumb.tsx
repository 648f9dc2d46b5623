import { ChevronRight, MessageSquare, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Crumb } from "../../lib/map/types.ts";
import { nameOf, ROOT } from "../../lib/protocol/paths.ts";
import { subjectLabel } from "../../lib/protocol/subject.ts";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { useWidth } from "../ui/use_width.ts";

/** In pixels. They err on the wide side. */
const CHARACTER_WIDTH = 7.5;
const CRUMB_MARGIN = 28;
const CHIP_MARGIN = 48;
const FOLDED_WIDTH = 44;

/** The repo and the folders around the view have no box, so their threads are pinned here. */
function FolderPin({ part }: { part: string }): JSX.Element | null {
  const { threads, moves, scenes } = useApp();
  const subject = scenes.subjectOf([part]);
  if (threads.on(subject).every(({ resolved }) => resolved)) return null;
  return (
    <Button
      icon={MessageSquare}
      label={`Thread on ${subjectLabel(subject)}`}
      onClick={() => moves.select(subject)}
    />
  );
}

function Step({ crumb, current }: { crumb: Crumb; current: boolean }): JSX.Element {
  const { moves } = useApp();
  return (
    <span>
      {crumb.id !== ROOT && <ChevronRight size={14} />}
      <button type="button" aria-current={current ? "location" : undefined} onClick={() => moves.enter(crumb.id)}>
        {crumb.label}
      </button>
      <FolderPin part={crumb.subject} />
    </span>
  );
}

function FoldedSteps({ crumbs }: { crumbs: Crumb[] }): JSX.Element {
  const { moves } = useApp();
  return (
    <span class="folded">
      <ChevronRight size={14} />
      <select aria-label="Folders between" value="" onChange={({ currentTarget }) => moves.enter(currentTarget.value)}>
        <option value="" hidden>…</option>
        {crumbs.map(({ id, label }) => <option key={id} value={id}>{label}</option>)}
      </select>
    </span>
  );
}

/** How many crumbs after the first must be folded for the others to fit. The last one always shows. */
function foldedCount(crumbs: Crumb[], room: number): number {
  const widthOf = (some: Crumb[]): number =>
    some.reduce((sum, { label }) => sum + label.length * CHARACTER_WIDTH + CRUMB_MARGIN, 0);
  if (widthOf(crumbs) <= room) return 0;
  let folded = 0;
  while (folded < crumbs.length - 2 && widthOf(crumbs.toSpliced(1, folded)) + FOLDED_WIDTH > room) folded++;
  return folded;
}

export function Breadcrumb(): JSX.Element {
  const { scenes, hello, moves, nav } = useApp();
  const [element, width] = useWidth<HTMLElement>();
  const { focus, focusGroups = [], only } = nav.view.value;
  const repo = { id: ROOT, label: hello.value?.repo.name ?? "…", subject: ROOT };
  const crumbs = [repo, ...scenes.scene.value?.trail ?? []];
  const chip = focus && `Focus: ${nameOf(focus)}${focusGroups.length > 0 ? ", one group" : ""}`;
  const folded = foldedCount(crumbs, width - (chip ? chip.length * CHARACTER_WIDTH + CHIP_MARGIN : 0));
  const step = (crumb: Crumb): JSX.Element => (
    <Step key={crumb.id} crumb={crumb} current={crumb === crumbs.at(-1) && !focus && !only} />
  );
  return (
    <nav ref={element} class="breadcrumb" aria-label="Breadcrumb">
      {step(repo)}
      {folded > 0 && <FoldedSteps crumbs={crumbs.slice(1, 1 + folded)} />}
      {crumbs.slice(1 + folded).map(step)}
      {chip && (
        <span class="chip">
          <b>{chip}</b>
          {focusGroups.length > 0
            ? <Button icon={X} label="Leave the group" onClick={() => moves.leave()} />
            : <Button icon={X} label="Leave focus" onClick={() => nav.go({ focus: undefined })} />}
        </span>
      )}
    </nav>
  );
}
