// How numbers are written. A missing one is a dash.

const MISSING = "–";
const SMALLEST_PLAIN = 0.001;

export function whole(number) {
  return number === null ? MISSING : number.toLocaleString("en-US", { maximumFractionDigits: 0 });
}

export function decimal(number, places = 3) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return number === null ? MISSING : number.toLocaleString("en-US", digits);
}

export function probability(number) {
  return number !== null && number < SMALLEST_PLAIN ? `< ${SMALLEST_PLAIN}` : decimal(number);
}

export function counted(number, noun) {
  return `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
}
