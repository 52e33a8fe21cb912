/** @file The files that the demo session finds in its workspace. The society and its members are invented. */

const FIRST_NAMES = ["Ama", "Bill", "Carys", "Dev", "Elin", "Femi", "Greta", "Hugh", "Ines", "Jun", "Kofi"];
const SURNAMES = ["Abbott", "Boateng", "Clarke", "Dunne", "Evans", "Farrow", "Gill", "Haddad", "Ito"];
const BEHIND_ON_RENT = [17, 58, 83];
const REPLACED_METER = 41;

const plots = Array.from({ length: 96 }, (_, i) => {
  const number = i + 1;
  const previous = 1200 + ((number * 379) % 2600);
  const used = number === REPLACED_METER ? -310 : 40 + ((number * 53) % 170);
  const name = `${FIRST_NAMES[i % FIRST_NAMES.length]} ${SURNAMES[i % SURNAMES.length]}`;
  return { number, name, size: number % 4 === 0 ? "half" : "full", previous, current: previous + used };
});

/**
 * @param {string} header
 * @param {(string | number)[][]} rows
 */
const csv = (header, rows) => `${[header, ...rows].join("\n")}\n`;

/** @param {number} days After the first of June. */
const date = (days) => new Date(Date.UTC(2026, 5, 1 + days)).toISOString().slice(0, 10);

/** Text by path. */
export const FILES = {
  "data/members.csv": csv(
    "plot,name,email,size",
    plots.map(({ number, name, size }) => [
      number,
      name,
      `${name.toLowerCase().replace(" ", ".")}@example.org`,
      size,
    ]),
  ),
  "data/readings.csv": csv(
    "plot,meter,previous,current",
    plots.map(({ number, previous, current }) => [number, `WM-${7000 + number * 13}`, previous, current]),
  ),
  "data/bank.csv": csv(
    "date,payer,reference,amount",
    plots.flatMap(({ number, name, size }) => {
      const rent = BEHIND_ON_RENT.includes(number) ? {} : { RENT: size === "half" ? 30 : 60 };
      const payments = Object.entries({ ...rent, SEEDS: 12.5, COMPOST: 8 });
      return payments.map(([what, amount]) => [date(number), name, `${what}-${number}`, amount]);
    }),
  ),
  "data/mains.csv": csv(
    "date,day_litres,night_litres,pressure_bar,valve",
    Array.from({ length: 183 }, (_, day) => {
      const leaking = day >= 44 && day < 65;
      return [
        date(day),
        5200 + ((day * 271) % 2900),
        (leaking ? 9400 : 20) + (day % 17),
        leaking ? 2.1 : 3.2,
        "open",
      ];
    }),
  ),
};
