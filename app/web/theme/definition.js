// A fund's definition, to and from the address, where it has the API's own names.
import { update } from "../lib/address.js";

export const DEFAULT_SIZE = 25;
export const DEFAULT_BUFFER = 0.2;
export const LABEL_FILTERS = {
  market: "Only markets",
  sector: "Only sectors",
  industry: "Only industries",
  segment: "Only segments",
  size: "Only sizes",
  currency: "Only currencies",
  exclude_sector: "Not sectors",
  exclude_industry: "Not industries",
};
const LISTS = ["seed", "avoid", "exclude", ...Object.keys(LABEL_FILTERS), "weight"];
const SINGLES = [
  ...["text", "text_weight", "by", "k", "min_score", "hold_seeds", "buffer"],
  ...["min_market_cap", "max_market_cap", "min_traded_value", "max_traded_value"],
  ...["weighting", "name_cap", "sector_cap"],
];

/** Numbers stay text: the API reads them, and says what is wrong with one. */
export function definitionOf(params) {
  const given = (name) => params.get(name);
  return Object.fromEntries([
    ...LISTS.filter(given).map((name) => [name, params.getAll(name)]),
    ...SINGLES.filter(given).map((name) => [name, params.get(name)]),
    ["exchange_rates", Object.fromEntries(params.getAll("rate").map((rate) => rate.split("=")))],
  ]);
}

export const ratesInAddress = (rates) =>
  Object.entries(rates)
    .filter(([, rate]) => rate)
    .map((rate) => rate.join("="));

export const addressOf = ({ exchange_rates, ...rest }) => ({
  ...rest,
  rate: ratesInAddress(exchange_rates),
});

const ROLES = ["seed", "avoid", "exclude"];

/** Give companies one of the roles, or with null none of them. */
export function assign(definition, keys, role) {
  const changes = Object.fromEntries(
    ROLES.map((name) => [name, (definition[name] ?? []).filter((other) => !keys.includes(other))]),
  );
  changes[role]?.push(...new Set(keys));
  const weightOf = (seed) => definition.weight[definition.seed.indexOf(seed)] ?? 1;
  update({ ...changes, weight: definition.weight && changes.seed.map(weightOf) });
}
