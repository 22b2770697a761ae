// Where the site and its forms are. Every script that holds this module is served from assets/.

export const SITE = new URL("..", document.currentScript.src).href;

// The real form that a draft belongs to, opened at that draft.
export function addressOf(draft) {
  const [move, slug] = draft.form.split(" ");
  return `${SITE}${slug ? "proposals" : "play"}/${encodeURIComponent(slug || move)}/#?_draft=${draft.id}`;
}
