import { update } from "../lib/address.js";
import { words } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { Switch } from "./controls.js";

const LENSES = {
  overall: ["Overall", "Most alike on all the evidence."],
  business: ["Business", "Those that do the same thing, by description alone."],
  sector: ["Sector", "Those predicted to share a sector and industry."],
  comovement: ["Co-movement", "Those whose shares should move together."],
  setn: ["SETN", "The SETN paper's embedding of text and company graph."],
  multimodal: ["Multimodal", "The multimodal paper's embedding of returns and news."],
  returns: ["Returns", "The returns half of the multimodal embedding."],
  news: ["News", "The news half of the multimodal embedding."],
};

export const lensName = (lens) => LENSES[lens]?.[0] ?? words(lens);
export const lensOptions = (lenses) => lenses.map((lens) => [lens, lensName(lens)]);
export const lensOf = (params) => params.get("by") || "overall";

export const LensSwitch = ({ lenses, value, children }) => html`
  <div class="toolbar">
    <${Switch}
      label="Lens"
      options=${lensOptions(lenses)}
      value=${value}
      onChange=${(by) => update({ by, why: null })}
    />
    <p class="muted">${LENSES[value]?.[1]}</p>
    ${children}
  </div>
`;
