// Search as you type: the combobox pattern of the ARIA Authoring Practices.
import { html, useEffect, useId, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { useOffer } from "../lib/release.js";
import { useReply } from "../lib/requests.js";

export function CompanySearch({ label, shortcut, onPick, onPaste }) {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const [entered, setEntered] = useState(false);
  const [id, input] = [useId(), useRef()];
  const query = { q: text.trim(), k: 8, release: useOffer().release };
  const reply = useReply(query.q && { path: "companies", query }, { delay: 100 });
  const matches = reply.data?.results ?? [];

  function type(typed) {
    setText(typed);
    setActive(0);
    setEntered(false);
  }
  function pick(company) {
    type("");
    onPick(company);
  }
  function onKeyDown(event) {
    if (event.isComposing) return; // these keys then belong to the Japanese input method
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + matches.length) % matches.length || 0);
    else if (event.key === "Enter") setEntered(true);
    else if (event.key === "Escape") type("");
    else return;
    event.preventDefault();
  }
  // Enter waits for the matches of what was typed, so a quick typist never gets an earlier one.
  useEffect(() => {
    if (entered && !reply.loading && matches[active]) pick(matches[active]);
  }, [entered, reply.loading]);
  useShortcut(shortcut, input);

  const option = (company, i) => html`
    <li id="${id}-${i}" role="option" aria-selected=${i === active} onClick=${() => pick(company)}>
      <span class="ticker">${company.key}</span>
      <span class="name">${company.name}</span>
      <small>${detailOf(company)}</small>
    </li>
  `;
  const status = reply.loading ? "Searching…" : (reply.error?.message ?? "No company matches.");
  return html`
    <div class="search">
      <input
        ref=${input}
        role="combobox"
        aria-label=${label}
        aria-autocomplete="list"
        aria-controls=${id}
        aria-expanded=${matches.length > 0}
        aria-activedescendant=${matches.length ? `${id}-${active}` : null}
        placeholder=${label}
        autocomplete="off"
        value=${text}
        onInput=${({ target }) => type(target.value)}
        onKeyDown=${onKeyDown}
        onPaste=${onPaste}
      />
      ${shortcut && html`<kbd aria-hidden="true">${shortcut}</kbd>`}
      <div class="matches" hidden=${!query.q} onMouseDown=${(event) => event.preventDefault()}>
        <ul id=${id} role="listbox" aria-label="Matches">
          ${matches.map(option)}
        </ul>
        ${!matches.length && html`<p role="status">${status}</p>`}
      </div>
    </div>
  `;
}

const detailOf = ({ name, name_en, industry, active }) =>
  [!active && "No longer listed", name_en !== name && name_en, industry]
    .filter(Boolean)
    .join(" · ");

function useShortcut(key, input) {
  useLayoutEffect(() => {
    function focus(event) {
      if (event.key !== key || event.target.matches("input, textarea, select")) return;
      event.preventDefault();
      input.current.focus();
    }
    if (key) addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, [key]);
}
