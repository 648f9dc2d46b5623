import { ChangeReview } from "./changes/mod.ts";
import { Approvals, Conversation, Dispatcher, PageMemory } from "./conversation/mod.ts";
import { type GraphOptions, LiveGraph, RuleCheck } from "./graph/mod.ts";
import { NotesWriting, RepoDocs } from "./notes/mod.ts";
import { PanelEditor, Panels, PanelWriter } from "./panels/mod.ts";
import { Listeners } from "./async/feed.ts";
import type { PointerPush } from "./protocol/pointer.ts";
import type { Repo } from "./repo/mod.ts";
import { TextSearch } from "./search/mod.ts";
import { Symbols } from "./symbols/mod.ts";
import { LiveSystem } from "./system/mod.ts";

/** Everything that the page, Claude and the command line can reach, wired together. Making one starts nothing. */
export class Explorer implements Disposable {
  readonly #resources = new DisposableStack();
  readonly graph: LiveGraph;
  readonly symbols: Symbols;
  readonly system: LiveSystem;
  readonly texts: TextSearch;
  readonly rules: RuleCheck;
  readonly changes: ChangeReview;
  readonly panels: Panels;
  readonly panelWriter: PanelWriter;
  readonly panelEditor: PanelEditor;
  readonly conversation: Conversation;
  readonly dispatcher: Dispatcher;
  readonly notes: NotesWriting;
  readonly docs: RepoDocs;
  readonly pageMemory: PageMemory;
  readonly approvals: Approvals;
  /** One listener for each open page. */
  readonly pointers: Listeners<PointerPush>;

  /** With `home`, this is another worktree of that explorer's repo, and shares its conversation with Claude. */
  constructor(readonly repo: Repo, options: GraphOptions = { mayBlock: true }, home?: Explorer) {
    this.graph = this.#resources.use(new LiveGraph(repo, options));
    this.system = this.#resources.use(new LiveSystem(repo, this.graph));
    this.symbols = this.#resources.use(new Symbols(repo, this.graph));
    this.texts = this.#resources.use(new TextSearch(repo));
    this.rules = new RuleCheck(repo, this.graph);
    this.panels = this.#resources.use(new Panels(repo, this.graph, this.symbols, this.texts, this.system));
    this.changes = new ChangeReview(repo, this.graph, this);
    this.panelWriter = new PanelWriter(this.panels);
    this.panelEditor = new PanelEditor(this.panels);
    this.conversation = home?.conversation ?? new Conversation(repo);
    this.dispatcher = home?.dispatcher ?? new Dispatcher(this.conversation, this);
    this.notes = new NotesWriting(this);
    this.docs = new RepoDocs(this.graph);
    this.pageMemory = home?.pageMemory ?? new PageMemory(repo);
    this.approvals = home?.approvals ?? this.#resources.use(new Approvals());
    this.pointers = home?.pointers ?? new Listeners();
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }
}
