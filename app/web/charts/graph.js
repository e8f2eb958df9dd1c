// The companies around one, drawn force-directed.
import { go } from "../lib/address.js";
import { UNCLASSIFIED } from "../lib/format.js";
import { html, useMemo } from "../lib/preact.js";
import { useAsCurrentList, useSectorColour } from "../lib/release.js";
import { useReply } from "../lib/requests.js";
import { Dot } from "../parts/cells.js";
import { Loaded } from "../parts/states.js";
import { Chart, INK, LABEL } from "./chart.js";

export const CompanyGraph = ({ query }) => html`
  <${Loaded} reply=${useReply({ path: "graph", query })}>
    ${(graph) => html`<${Network} graph=${graph} centre=${query.ticker} />`}
  <//>
`;

function Network({ graph, centre }) {
  const colourOf = useSectorColour();
  useAsCurrentList(graph.nodes);
  const option = useMemo(() => ({ series: [series(graph, centre, colourOf)] }), [graph]);
  const sectors = [...new Set(graph.nodes.map((node) => node.sector))];
  return html`
    <${Chart}
      label="Graph of the companies around ${centre}. The table lists the same peers."
      option=${option}
      onPick=${({ key }) => go("company", { ticker: key, as: "graph", by: graph.by })}
    />
    <div class="card-foot key">
      ${sectors.map((s) => html`<span><${Dot} sector=${s} /> ${s ?? UNCLASSIFIED}</span>`)}
      <span class="muted">A heavier line is a closer pair. Select a company to centre it.</span>
    </div>
  `;
}

function series({ nodes, edges }, centre, colourOf) {
  const scores = edges.map((edge) => edge.score);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const node = (company) => ({
    company,
    name: company.key,
    symbolSize: company.key === centre ? 30 : 16,
    itemStyle: {
      color: colourOf(company.sector),
      borderColor: company.key === centre ? INK : "#fff",
      borderWidth: 2,
    },
    label: { fontWeight: company.key === centre ? 700 : 400 },
  });
  const edge = ({ source, target, score }) => {
    const strength = (score - least) / (most - least || 1);
    const lineStyle = { width: 0.6 + 2.4 * strength, opacity: 0.25 + 0.5 * strength };
    return { source, target, value: score, lineStyle };
  };
  return {
    type: "graph",
    layout: "force",
    roam: true,
    force: {
      initLayout: "circular",
      repulsion: 700,
      edgeLength: [70, 220],
      layoutAnimation: false,
    },
    data: nodes.map(node),
    links: edges.map(edge),
    lineStyle: { color: "#8794a7" },
    label: {
      ...LABEL,
      show: true,
      position: "bottom",
      width: 130,
      overflow: "truncate",
      formatter: ({ data }) => data.company.name,
    },
    labelLayout: { hideOverlap: true },
    emphasis: { focus: "adjacency" },
  };
}
