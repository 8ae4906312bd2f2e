// Carries the page's actions to `dreadfish gui`. The site has a file of this name too.

/** @import {Backend} from "./api.js" */

/** @type {Backend} */
export const backend = {
  async send(action, request, signal) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${action}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    const body = await response.json();
    return response.ok ? { view: body } : { ...body, missing: response.status === 404 };
  },
};
