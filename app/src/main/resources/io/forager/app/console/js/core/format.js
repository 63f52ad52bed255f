// Numbers, times and constants, as people read them.
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const UNITS = [['day', 86_400_000], ['hour', 3_600_000], ['minute', 60_000]];

export const number = (value) => Number(value).toLocaleString('en');

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

export const time = (when) => new Date(when).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium', hour12: false });

export function ago(when) {
  const millis = new Date(when) - Date.now();
  const [unit, size] = UNITS.find(([, each]) => Math.abs(millis) >= each) ?? [];
  if (unit) return relative.format(Math.round(millis / size), unit);
  return millis > 5000 ? 'in a moment' : 'just now';
}

export function duration(millis) {
  if (millis < 1000) return `${Math.round(millis)} ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(1)} s`;
  return `${Math.floor(millis / 60_000)} min ${Math.floor(millis / 1000) % 60} s`;
}

/** `SETTING_UP_TABLES` becomes "Setting up tables". */
export const words = (constant) => constant[0].toUpperCase() + constant.slice(1).toLowerCase().replaceAll('_', ' ');
