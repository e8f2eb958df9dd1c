import { download } from "../lib/api.js";
import { html, useId, useLayoutEffect, useState } from "../lib/preact.js";
import { useAction } from "../lib/requests.js";
import { Failure } from "./states.js";

/** An input that reports its value on Enter or on leaving it, rather than at each key. */
export function Input({ label, value, onChange, ...attributes }) {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return html`
    <label class="field">
      <span>${label}</span>
      <input
        ...${attributes}
        value=${draft ?? ""}
        onInput=${({ target }) => setDraft(target.value)}
        onChange=${({ target }) => target.reportValidity() && onChange(target.value.trim())}
      />
    </label>
  `;
}

/** Options are [value, text] pairs. */
export function Select({ label, options, value, onChange }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <select id=${id} value=${value ?? ""} onChange=${({ target }) => onChange(target.value)}>
        ${options.map(([option, text]) => html`<option value=${option}>${text}</option>`)}
      </select>
    </div>
  `;
}

export function Switch({ label, options, value, onChange }) {
  const button = ([option, text]) => html`
    <button type="button" aria-pressed=${option === value} onClick=${() => onChange(option)}>
      ${text}
    </button>
  `;
  return html`<div class="switch" role="group" aria-label=${label}>${options.map(button)}</div>`;
}

export const Chip = ({ text, tone = "", onRemove }) => html`
  <span class="chip ${tone}">
    <span>${text}</span>
    <button type="button" aria-label="Remove ${text}" onClick=${onRemove}>×</button>
  </span>
`;

export function DownloadButton({ request, disabled, text = "Download CSV" }) {
  const { run, busy, error } = useAction(() => download(request));
  return html`
    <button type="button" disabled=${disabled || busy} onClick=${run}>${text}</button>
    <${Failure} error=${error} />
  `;
}
