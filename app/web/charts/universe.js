// Every company as a point, coloured by sector.
import { go } from "../lib/address.js";
import { html, useCallback } from "../lib/preact.js";
import { useSectorColour } from "../lib/release.js";
import { Chart, INK, LABEL } from "./chart.js";

const AXIS = { show: false, min: "dataMin", max: "dataMax" };
const ZOOM = { type: "inside", filterMode: "none" };

/** `marked` are drawn large and named; with `sector`, the other sectors fade. */
export function Universe({ points, marked, sector }) {
  const colourOf = useSectorColour();
  const draw = useCallback(() => {
    const opacityOf = (company) => {
      if (sector) return company.sector === sector ? 0.9 : 0.08;
      return marked.length ? 0.3 : 0.75;
    };
    const point = (company, opacity) => ({
      company,
      value: [company.x, company.y],
      itemStyle: { color: colourOf(company.sector), opacity },
    });
    const all = {
      type: "scatter",
      symbolSize: points.length > 1500 ? 5 : 8,
      progressive: 0,
      data: points.map((company) => point(company, opacityOf(company))),
    };
    const list = {
      type: "scatter",
      z: 3,
      symbolSize: 11,
      itemStyle: { borderColor: INK, borderWidth: 1.5 },
      label: {
        ...LABEL,
        show: true,
        position: "right",
        formatter: ({ data }) => data.company.name,
      },
      labelLayout: { hideOverlap: true },
      data: marked.map((company) => point(company, 1)),
    };
    return {
      grid: { left: 24, right: 24, top: 24, bottom: 24 },
      xAxis: AXIS,
      yAxis: AXIS,
      dataZoom: [
        { ...ZOOM, xAxisIndex: 0 },
        { ...ZOOM, yAxisIndex: 0 },
      ],
      series: [all, list],
    };
  }, [points, marked.map((company) => company.key).join(), sector]);
  return html`<${Chart}
    label="Map of ${points.length} companies, ${marked.length} of them highlighted"
    draw=${draw}
    onPick=${({ key }) => go("company", { ticker: key })}
  />`;
}
