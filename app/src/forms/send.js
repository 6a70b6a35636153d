/**
 * A form's fields as the browser itself would send them.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | undefined} submitter
 * @returns {string}
 */
export function encode(form, submitter) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, submitter)) {
    if (typeof value === "string") fields.append(name, value);
  }
  return fields.toString();
}

/**
 * Posts a form to the current page, asking for the reply alone.
 * @param {string} fields
 * @returns {Promise<string>}
 */
export async function post(fields) {
  const response = await fetch(location.href, {
    method: "POST",
    headers: { accept: "application/json", "content-type": "application/x-www-form-urlencoded" },
    body: fields,
  });
  return response.text();
}
