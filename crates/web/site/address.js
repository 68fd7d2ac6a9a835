// The address holds what is shown. A change of scene, or the report, is a step that Back undoes.

let pending;
let timer;

function flush() {
  clearTimeout(timer);
  if (pending !== undefined) history.replaceState(history.state, "", `?${pending}`);
  pending = undefined;
}

/** Makes `query` the present step's address. Safari allows only a few such changes a second. */
export function replaceAddress(query) {
  if (pending === undefined) timer = setTimeout(flush, 200);
  pending = query;
}

/** Goes on to a new step, which `state` describes. */
export function pushAddress(query, state = null) {
  flush();
  history.pushState(state, "", `?${query}`);
}

/** Calls `arrived` with the query and the state of each step that Back or Forward goes to. */
export function followHistory(arrived) {
  addEventListener("popstate", ({ state }) => {
    pending = undefined;
    arrived(location.search.slice(1), state);
  });
}
