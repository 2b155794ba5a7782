// Ticks "Propose dropped pronouns" for a language whose pack teaches them, until the curator chooses.

const form = document.querySelector("[data-languages-with-zeros]");
const { language, proposes_zeros: box } = form.elements;
const codes = form.dataset.languagesWithZeros.split(" ");

const suggest = () => (box.checked = codes.includes(language.value.trim().toLowerCase().split(/[-_]/)[0]));

language.addEventListener("input", suggest);
box.addEventListener("change", () => language.removeEventListener("input", suggest));
