// The ruleset as it stood at a time. versions.json lists [time, rule, place of its text or null], in order.
"use strict";

(async () => {
  const form = document.getElementById("past");
  const status = document.getElementById("past-status");
  const list = document.getElementById("past-rules");
  const files = new Map();
  const json = async (url) => (await Site.load(url)).json();
  const stamp = (moment) => `${moment.toISOString().slice(0, 19)}Z`;
  const localDay = (moment) => new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  let versions, shown;

  // A day means its end, in the reader's zone.
  function timeOf(text) {
    const moment = new Date(text.includes("T") ? text : `${text}T23:59:59`);
    return moment.getFullYear() < 9999 ? stamp(moment) : null;
  }

  async function show(text) {
    const time = timeOf(text);
    if (!time) return;
    shown = time;
    const past = versions.filter(([at]) => at <= time);
    const since = past.at(-1)?.[0];
    const rules = [...new Map(past.map(([, rule, place]) => [rule, place]))].filter(([, place]) => place);
    rules.sort(([a], [b]) => a - b);
    form.on.value ||= localDay(new Date(time));
    for (const [button, target] of [
      [form.earlier, past.findLast(([at]) => at < since)?.[0]],
      [form.later, versions[past.length]?.[0]],
    ]) {
      button.disabled = !target;
      button.onclick = () => {
        form.on.value = "";
        go(target);
      };
    }
    const texts = await Promise.all(rules.map(async ([, [file, at]]) => {
      if (!files.has(file)) files.set(file, json(`versions-${file}.json`));
      return (await files.get(file))[at];
    }));
    if (shown !== time) return;
    list.innerHTML = texts.join(""); // the build made this HTML, and escaped the players' text in it
    Site.localise(list);
    status.textContent = since
      ? `${rules.length} in force at ${Site.moments.format(new Date(time))}, unchanged since ${Site.moments.format(new Date(since))}.`
      : `The game was not founded until ${Site.moments.format(new Date(versions[0][0]))}.`;
  }

  function fail() {
    files.clear();
    status.textContent = Site.unloaded;
  }

  function go(text) {
    history.replaceState(null, "", `?on=${text}`);
    show(text).catch(fail);
  }

  try {
    versions = await json("versions.json");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.on.addEventListener("input", () => form.on.value && go(form.on.value));
    const asked = new URLSearchParams(location.search).get("on") ?? "";
    await show(timeOf(asked) ? asked : [stamp(new Date()), versions.at(-1)[0]].sort()[1]);
  } catch {
    fail();
  }
})();
