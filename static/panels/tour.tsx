import { ArrowLeft, ArrowRight, Play } from "lucide-preact";
import type { JSX } from "preact";
import { citationAt } from "../../lib/protocol/citations.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import { ThreadView } from "../conversation/thread_view.tsx";
import { Body, Head } from "../inspector/frame.tsx";
import { useApp } from "../state/app.ts";
import { CitationLink } from "../text/citation.tsx";
import { Markdown } from "../text/markdown.tsx";
import { Button } from "../ui/button.tsx";
import { Row } from "../ui/row.tsx";

export function TourSteps({ panel }: { panel: Panel }): JSX.Element {
  const { moves, nav } = useApp();
  const { tour } = nav.view.value;
  const current = tour?.panel === panel.id ? tour.step : undefined;
  return (
    <div class="tour-steps">
      <ol>
        {panel.steps?.map(({ title }, step) => (
          <li key={step}>
            <Row
              class="wrapping"
              aria-current={step === current ? "step" : undefined}
              onClick={() => moves.goToStep(panel, step)}
            >
              {title}
            </Row>
          </li>
        ))}
      </ol>
      {current === undefined && (
        <Button look="primary" icon={Play} onClick={() => moves.goToStep(panel, 0)}>Start the tour</Button>
      )}
    </div>
  );
}

/** A tour in progress. Each step has moved the map and the source view. */
export function Tour({ panel, step }: { panel: Panel; step: number }): JSX.Element {
  const { moves, nav, threads } = useApp();
  const { steps = [], citations } = panel;
  const { title, at, markdown } = steps[step];
  const end = (): void => nav.go({ tour: undefined, source: undefined });
  return (
    <div class="tour" aria-live="polite">
      <Head
        kind={`${panel.title} · step ${step + 1} of ${steps.length}`}
        title={title}
        close={{ label: "End the tour", run: end }}
      >
        <div class="actions">
          <Button icon={ArrowLeft} disabled={step === 0} onClick={() => moves.goToStep(panel, step - 1)}>
            Previous
          </Button>
          {step < steps.length - 1 && (
            <Button
              look="primary"
              icon={ArrowRight}
              onClick={() => moves.goToStep(panel, step + 1)}
            >
              Next
            </Button>
          )}
        </div>
      </Head>
      <Body name={`${panel.id} ${step}`}>
        <Markdown text={markdown} citations={citations} />
        <p class="markdown">
          <CitationLink state={citationAt(citations, at)} />
        </p>
        {threads.on(nav.subject.value).filter(({ resolved }) => !resolved).map((thread) => (
          <ThreadView key={thread.id} thread={thread} />
        ))}
        <TourSteps panel={panel} />
      </Body>
    </div>
  );
}
