// Sends a form to the API. A form says how by its attributes:
//   data-api      the method; `action` is the endpoint
//   data-confirm  a warning to show first
//   data-first    an endpoint to POST to beforehand
//   data-then     where to go next, with {names} from the reply, or the #id of a live part to show;
//                 without it the page loads again
//   data-show     the id of a hidden box whose input shows the reply's value of that name
//   data-done     a message for afterwards
//   data-seen     values that the page showed, on the form or on a field; see seen.js

import { post, request } from "../api.js";
import { gettext } from "../i18n.js";
import { el, toast } from "../ui.js";
import { refresh } from "./live.js";
import { isUntouched, offerChoices, seenBy } from "./seen.js";

const MESSAGE = "desk:message";

export async function send(form, submitter) {
  const { api, confirm, first } = form.dataset;
  if (form.ariaBusy === "true") return;
  if (confirm && !(await isConfirmed(confirm, submitter.textContent))) return;
  clearErrors(form);
  form.ariaBusy = true;
  try {
    if (first) await post(first);
    const [url, values, seen] = [form.getAttribute("action"), valuesOf(form, submitter), seenBy(form)];
    const sending = api === "DELETE" ? request(api, `${url}?${new URLSearchParams(values)}`, { seen }) : request(api, url, bodyOf(values, seen));
    const reply = await sending;
    form.dispatchEvent(new CustomEvent("desk:sent", { detail: { values, reply } }));
    await carryOn(form, reply);
  } catch (error) {
    const isGone = api === "DELETE" && error.status === 404 && form.closest("[data-live]");
    if (error.body?.changed || isGone) await showConflict(form, error);
    else showErrors(form, error);
    form.ariaBusy = false;
  }
}

async function showConflict(form, error) {
  if (error.body?.changed && offerChoices(form, error.body.changed)) return;
  const message = gettext("This changed after you opened the page, so nothing was done. The page now shows it as it is.");
  if (form.dataset.seen) return leave(null, message, "warn");
  await refresh();
  showErrors(form, new Error(message));
}

/** Goes to `url`, and says `message` there. */
export function leave(url, message, tone = "good") {
  if (message) sessionStorage.setItem(MESSAGE, JSON.stringify([message, tone]));
  if (url) location.assign(url);
  else location.reload();
}

export function showLeftMessage() {
  const message = sessionStorage.getItem(MESSAGE);
  sessionStorage.removeItem(MESSAGE);
  if (message) toast(...JSON.parse(message));
}

async function carryOn(form, reply) {
  const { then, show, done } = form.dataset;
  delete form.dataset.edited;
  if (!show && !then?.startsWith("#")) return leave(then?.replace(/{(\w+)}/g, (_, name) => reply[name]), done);
  if (show) {
    const box = document.getElementById(show);
    // What the form would replace next is on the page now.
    delete form.dataset.seen;
    box.hidden = false;
    box.querySelector("input").value = reply[show];
    box.querySelector("input").select();
  } else {
    await refresh();
    document.querySelector(then).focus({ preventScroll: true });
    document.querySelector(then).firstElementChild?.scrollIntoView({ block: "nearest" });
    if (done) toast(done, "good");
  }
  form.ariaBusy = false;
}

function valuesOf(form, submitter) {
  const values = {};
  const add = (name, items) => (values[name] = [...(values[name] ?? []), ...items]);
  for (const control of form.elements) {
    const { name, type, value, dataset } = control;
    if (!name || control.disabled || (type === "submit" && control !== submitter)) continue;
    if (form.dataset.api === "PATCH" && isUntouched(control)) continue;
    if ("many" in dataset) add(name, control.checked ? [value] : []);
    else if (dataset.markable) add(name, isUntouched(control) ? [] : [{ markable: dataset.markable, explanation: value }]);
    else if (type === "file") add(name, control.files);
    else if (type === "checkbox") values[name] = control.checked;
    else values[name] = type === "number" && !value ? null : value;
  }
  return values;
}

function bodyOf(values, seen) {
  if (!Object.values(values).flat().some((value) => value instanceof File)) return { ...values, seen };
  const body = new FormData();
  if (seen) body.append("seen", JSON.stringify(seen));
  for (const [name, value] of Object.entries(values)) {
    for (const item of [value ?? []].flat()) body.append(name, item);
  }
  return body;
}

function clearErrors(form) {
  for (const message of form.querySelectorAll("[data-error]")) message.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}

function showErrors(form, error) {
  const fields = [...form.querySelectorAll("[data-field]")].filter(({ dataset }) => Array.isArray(error.body?.[dataset.field]));
  for (const field of fields) {
    const items = error.body[field.dataset.field].map((message) => el("li", null, message));
    field.append(el("div", { role: "alert", "data-error": true }, el("ul", { class: "errorlist" }, items)));
    field.querySelector("[name]").ariaInvalid = true;
    field.closest("details")?.setAttribute("open", "");
  }
  if (fields.length) return fields[0].querySelector("[name]").focus();
  const message = error.status === 413 ? gettext("That is too much at once. Send it in smaller parts.") : error.message;
  // A toast would lie behind an open dialog.
  const actions = form.querySelector(".actions") ?? (form.closest("dialog") && form.firstElementChild);
  if (!actions) return toast(message, "error");
  const notice = el("p", { class: "notice error", role: "alert", "data-error": true }, message);
  actions.before(notice);
  notice.scrollIntoView({ block: "nearest" });
}

export function isConfirmed(warning, deed) {
  const dialog = el(
    "dialog",
    { "aria-label": deed },
    el(
      "form",
      { class: "stack", method: "dialog" },
      el("h2", null, deed),
      el("p", null, warning),
      el(
        "div",
        { class: "actions" },
        el("button", { class: "button quiet" }, gettext("Cancel")),
        el("button", { class: "button primary", value: "yes" }, deed),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
