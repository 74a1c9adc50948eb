import { render } from "preact";
import { curvePanels } from "../core/drawing/curves.ts";
import { plural } from "../core/errors.ts";
import type { RunFront, TrainingFront } from "../view/data.ts";
import { Figure } from "./figure.tsx";
import { embedded } from "./load.ts";
import { RunPage } from "./run-page.tsx";

function TrainingPage({ front }: { readonly front: TrainingFront }) {
  const { contest, method, seed, evaluations, curves } = front;
  return (
    <>
      <header class="top">
        <h1>{contest}</h1>
        <p class="quiet">
          trained by {method} · {plural(evaluations, "evaluation")} · seed {seed}
        </p>
      </header>
      <main>
        <section id="curves">
          <h2>Training curves</h2>
          {curves.length > 0 ? (
            <Figure panels={curvePanels([front])} />
          ) : (
            <p>There are none yet.</p>
          )}
        </section>
      </main>
    </>
  );
}

const front = embedded("front") as RunFront | TrainingFront;
render(
  front.kind === "run" ? <RunPage front={front} /> : <TrainingPage front={front} />,
  document.getElementById("page") as HTMLElement,
);
