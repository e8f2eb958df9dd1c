import { go, link, update } from "../lib/address.js";
import { call } from "../lib/api.js";
import { html } from "../lib/preact.js";
import { useOffer } from "../lib/release.js";
import { useAction, useReply } from "../lib/requests.js";
import { DownloadButton } from "../parts/controls.js";
import { Card, Figures, Heading } from "../parts/frame.js";
import { Holdings, SectorMix, figuresOf } from "../parts/holdings.js";
import { Empty, Failure, Loaded } from "../parts/states.js";
import { assign, definitionOf } from "../theme/definition.js";
import { Filters } from "../theme/filters.js";
import { Steering } from "../theme/steering.js";
import { Weighting } from "../theme/weighting.js";

/** With `fund` and `version` in the address, it edits that fund instead of making one. */
function requestFor(params, definition, release, name) {
  const [fund, version] = [params.get("fund"), params.get("version")];
  const path = name ? "funds" : "funds/preview";
  if (!fund) return { path, query: { release }, body: { name, definition } };
  return {
    method: "PUT",
    path: `funds/${encodeURIComponent(fund)}`,
    query: { release, preview: !name },
    body: { name, version, definition },
  };
}

export function ThemeView({ params }) {
  const { release } = useOffer();
  const definition = definitionOf(params);
  const begun = Boolean(definition.text || definition.seed);
  const request = begun && requestFor(params, definition, release);
  const weighted = useReply(request);
  // The list is also asked for without weights, so that it still shows when those are refused.
  const { weighting, name_cap, sector_cap, ...plain } = definition;
  const mayBeRefused = begun && (weighting || name_cap || sector_cap);
  const unweighted = useReply(mayBeRefused && requestFor(params, plain, release));
  const list = weighted.data || !mayBeRefused ? weighted : unweighted;
  const ready = Boolean(weighted.data) && !weighted.loading;
  return html`
    <${Heading}
      title=${params.has("fund") ? "Edit a fund" : "Theme builder"}
      lead="Start from a phrase or a few names, prune the list, weight it and keep it."
    >
      ${
        begun &&
        html`
          <a class="button quiet" href=${link("theme")}>Start again</a>
          <${DownloadButton} request=${request} disabled=${!ready} />
          <${SaveForm}
            name=${weighted.data?.name}
            disabled=${!ready}
            request=${(name) => requestFor(params, definition, release, name)}
          />
        `
      }
    <//>
    <div class="columns aside-left">
      <aside class="stack">
        <${Steering} definition=${definition} oddSeeds=${list.data?.odd_seeds} />
        <${Weighting} definition=${definition} holdings=${list.data?.holdings} />
        <${Filters} definition=${definition} removed=${list.data?.removed} />
      </aside>
      ${
        begun
          ? html`<${Loaded} reply=${list}>
              ${(portfolio) => html`<${Draft} ...${{ portfolio, definition, weighted }} />`}
            <//>`
          : html`<${Welcome} />`
      }
    </div>
  `;
}

function Draft({ portfolio, definition, weighted }) {
  const steer = ({ key, name, reason }, role, text, hint) =>
    (role !== "seed" || reason !== "seed") &&
    html`<button
      title=${hint}
      aria-label="${text}: ${name}"
      onClick=${() => assign(definition, [key], role)}
    >
      ${text}
    </button>`;
  const actions = (holding) => html`
    <div class="steer">
      ${steer(holding, "seed", "Seed", "Make it a seed, for more like it")}
      ${steer(holding, "avoid", "Avoid", "Leave it out and demote those like it")}
      ${steer(holding, "exclude", "Reject", "Leave it out")}
    </div>
  `;
  const reset = () => update({ weighting: null, name_cap: null, sector_cap: null });
  const map = link("map", { show: portfolio.holdings.map((holding) => holding.key) });
  return html`
    <div class="stack">
      <${Failure} ...${weighted}><button onClick=${reset}>Use equal weights</button><//>
      ${
        weighted.data &&
        html`<section class="card stack">
          <${Figures} figures=${figuresOf(portfolio)} />
          <${SectorMix} sectors=${portfolio.sectors} />
        </section>`
      }
      <${Card} title="Holdings" actions=${html`<a href=${map}>Show on the map</a>`} flush>
        <${Holdings} ...${portfolio} weighted=${Boolean(weighted.data)} actions=${actions} />
      <//>
    </div>
  `;
}

function SaveForm({ name, disabled, request }) {
  const { run, busy, error } = useAction(async ({ target }) => {
    const fund = await call(request(new FormData(target).get("name")));
    go("fund", { id: fund.id, release: null });
  });
  return html`
    <form class="joined" onSubmit=${run}>
      <input
        name="name"
        aria-label="Fund name"
        placeholder="Fund name"
        defaultValue=${name}
        required
      />
      <button class="primary" disabled=${disabled || busy}>
        ${name ? "Save as a new version" : "Save fund"}
      </button>
    </form>
    <${Failure} error=${error} />
  `;
}

const EXAMPLES = [
  "semiconductor manufacturing equipment",
  "renewable energy",
  "再生医療",
  "物流と倉庫",
];

function Welcome() {
  const example = (text) =>
    html`<a class="chip accent" href=${link("theme", { text })}>${text}</a>`;
  return html`
    <section class="card">
      <${Empty} title="What is the fund about?">
        <p>Describe the theme in Japanese or English, add companies that belong in it, or both.</p>
        ${useOffer().text_lenses.length > 0 && html`<div class="chips">${EXAMPLES.map(example)}</div>`}
      <//>
    </section>
  `;
}
