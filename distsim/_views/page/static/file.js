// The page as one file: answers come from what Python packed into it, and the state is kept after the #.

import { cleaned, start } from "./app.js";

const packed = JSON.parse(document.getElementById("ds-data").textContent);
const unpacked = new Map();

/** A part is JSON, gzipped and in base 64. It is opened when it is first needed, so the page starts at once. */
function part(encoded) {
  if (!unpacked.has(encoded)) {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(encoded, new Response(stream).json());
  }
  return unpacked.get(encoded);
}

/** As `_part_of` in report.py. */
function partOf(subject) {
  const sum = [...subject].reduce((total, letter) => total + letter.codePointAt(0), 0);
  return sum % packed.answers.length;
}

/** A line's left side, word, right side and source. Python counts letters, not the halves that some have here. */
async function lineAt([start, ...lengths]) {
  const number = packed.textStarts.findLastIndex((first) => first <= start);
  const [text, sources] = await part(packed.text[number]);
  const letters = [...text];
  let from = start - packed.textStarts[number];
  const pieces = lengths.map((length) => {
    from += length;
    return letters.slice(from - length, from).join("");
  });
  return [...pieces, sources.findLast(([first]) => first <= start)[1]];
}

function own(object, key) {
  return Object.hasOwn(object, key) ? object[key] : undefined; // a word may be "constructor"
}

async function fromFile(question, subject, ...details) {
  const aboutSubject = own(await part(packed.answers[partOf(subject)]), subject) ?? {};
  const answer = own(aboutSubject, [question, ...details].join(" "));
  const isEmptyList = question === "lines" && ["side", "period"].includes(details[0]) && own(aboutSubject, "word");
  if (answer === undefined && isEmptyList) {
    return { total: 0, lines: [] };
  }
  if (answer === undefined) {
    const { selection } = await fromFile("about", "");
    return { error: `This file does not hold that for “${subject}”. ${selection}` };
  }
  if (!Array.isArray(answer)) {
    return answer;
  }
  // A list of lines is its total, and then four numbers for each line.
  const [total, ...numbers] = answer;
  const places = Array.from({ length: numbers.length / 4 }, (_, n) => numbers.slice(4 * n, 4 * n + 4));
  const inTextOrder = places.toSorted(([one], [other]) => one - other);
  return { total, lines: await Promise.all(inTextOrder.map(lineAt)) };
}

const afterHash = {
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  href: (state) => `#${new URLSearchParams(cleaned(state))}`,
  go: (state) => location.assign(afterHash.href(state)),
  watch: (listener) => addEventListener("hashchange", listener),
};

start(document.getElementById("ds-root"), fromFile, afterHash);
