{#- The parts of the frame that need JavaScript, and the time that changes with every tally. They are in this
    one file so that each page is smaller, and need not be written again. Most are Material's own. -#}
{% macro code_in(html) %}{{ html | replace("<script>", "") | replace("</script>", "") | trim }}{% endmacro %}
{% set controls %}
{% include "partials/palette.html" %}
<label class="md-header__button md-icon" for="__search">{% include ".icons/material/magnify.svg" %}</label>
{% include "partials/search.html" %}
{% endset %}
{% set restore_palette %}{% include "partials/javascripts/palette.html" %}{% endset %}
{% set stock_page %}{% include "base.html" %}{% endset %}
{% set settings = stock_page.split('<script id="__config" type="application/json">')[1].split("</script>")[0] -%}
// Material's helpers for what a reader's browser remembers.
var __md_scope = new URL("..", document.currentScript.src);
var __md_hash = (text) => [...text].reduce((hash, letter) => (hash << 5) - hash + letter.charCodeAt(0), 0);
var __md_get = (key, storage = localStorage, scope = __md_scope) => JSON.parse(storage.getItem(`${scope.pathname}.${key}`));
var __md_set = (key, value, storage = localStorage, scope = __md_scope) => {
  try { storage.setItem(`${scope.pathname}.${key}`, JSON.stringify(value)); } catch {}
};
{
  const settings = {{ settings }};
  // Our worker mends each query, and hands it to Material's, whose name follows the question mark.
  settings.search = `${__md_scope}assets/search-worker.js?${settings.search.split("/").at(-1)}`;
  settings.base = __md_scope.href;
  const element = Object.assign(document.createElement("script"), { id: "__config", type: "application/json" });
  element.textContent = JSON.stringify(settings);
  document.currentScript.before(element);
}
for (const name of ["search", "drawer"]) {
  // Material's switches. Its styles need them to come before the header.
  const toggle = `<input class="md-toggle" data-md-toggle="${name}" type="checkbox" id="__${name}" autocomplete="off">`;
  if (!document.getElementById(`__${name}`)) document.body.insertAdjacentHTML("afterbegin", toggle);
}
document.currentScript.insertAdjacentHTML("beforebegin", {{ controls | trim | tojson }});
document.documentElement.dataset.tallied = {{ config.plugins.nomic.site.tallied_at | tojson }};
{{ code_in(restore_palette) }}
