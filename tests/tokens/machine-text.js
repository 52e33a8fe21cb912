/** @file Model-written text of the kinds that tools read and print. None of it was used to fit the token estimate. */

import { createHash } from "node:crypto";

/**
 * @param {number} seed
 * @param {"hex" | "base64"} encoding
 */
const digest = (seed, encoding) => createHash("sha512").update(String(seed)).digest(encoding);

/** @param {(n: number) => string} line */
const lines = (line) => Array.from({ length: 30 }, (_, n) => line(n)).join("\n");

const WORDS = ["invoice", "harbour", "upload", "schedule", "thumbnail", "account", "weather"];

/** @param {number} n */
const word = (n) => WORDS[n % WORDS.length];

const ORDERS = Array.from({ length: 12 }, (_, n) => ({
  id: 48_200 + n * 17,
  customerName: ["Ines Duarte", "Tom Whitlock", "Mei Tanaka"][n % 3],
  created_at: `2026-03-${10 + n}T08:${20 + n}:00Z`,
  paid: n % 3 === 0,
  items: [{ sku: `${word(n)}-${n}`, quantity: 1 + (n % 4), price: 4.25 * (n + 1) }],
  note: null,
}));

export const MACHINE_TEXT = {
  Python: `import csv
from collections import defaultdict
from pathlib import Path


def monthly_totals(path: Path, skip_refunds: bool = True) -> dict[str, float]:
    """Sum the amount column for each month."""
    totals = defaultdict(float)
    with path.open(newline="", encoding="utf-8") as handle:
        for row in csv.DictReader(handle):
            amount = float(row["amount"].replace(",", ""))
            if skip_refunds and amount < 0:
                continue
            totals[row["date"][:7]] += amount
    return dict(sorted(totals.items()))


if __name__ == "__main__":
    for month, total in monthly_totals(Path("sales.csv")).items():
        print(f"{month}: {total:>10.2f}")`,
  TypeScript: `export interface RetryOptions {
  maxAttempts?: number;
  onFailure?: (error: unknown, attempt: number) => void;
}

export async function fetchWithRetry<T>(url: string, options: RetryOptions = {}): Promise<T> {
  const { maxAttempts = 3, onFailure } = options;
  for (let attempt = 1; ; attempt++) {
    try {
      const response = await fetch(url, { headers: { Accept: "application/json" } });
      if (!response.ok) throw new Error("Unexpected status " + response.status);
      return (await response.json()) as T;
    } catch (error) {
      onFailure?.(error, attempt);
      if (attempt >= maxAttempts) throw error;
      await new Promise((resolve) => setTimeout(resolve, 2 ** attempt * 100));
    }
  }
}`,
  Rust: `#[derive(Debug, Default)]
pub struct Inventory {
    shelves: BTreeMap<String, Vec<Part>>,
}

impl Inventory {
    /// Takes the oldest part off a shelf.
    pub fn take(&mut self, shelf: &str) -> Result<Part, Error> {
        let parts = self.shelves.get_mut(shelf).ok_or_else(|| Error::NoShelf(shelf.to_owned()))?;
        match parts.iter().enumerate().min_by_key(|(_, part)| part.received) {
            Some((position, _)) => Ok(parts.swap_remove(position)),
            None => Err(Error::Empty),
        }
    }

    pub fn weight(&self) -> u64 {
        self.shelves.values().flatten().map(|part| u64::from(part.grams)).sum()
    }
}`,
  shell: `set -euo pipefail
cd "$(dirname "$0")"
for photo in originals/*.jpg; do
  name="$(basename "$photo" .jpg)"
  [ -f "small/$name.webp" ] || convert "$photo" -resize 640x480 -quality 80 "small/$name.webp"
done
find small -type f -mtime +30 -print0 | xargs -0 rm -f
tar -czf "backup-$(date +%F).tar.gz" small originals 2>/dev/null
du -sh ./* | sort -rh | head -n 5 | awk '{print $2 ": " $1}'
git add --all && git commit -m "Refresh the gallery" && git push origin main`,
  HTML: lines(
    (n) => `<li class="card card--${word(n)}"><a href="/${word(n + 2)}/${n}">Open the ${word(n)}</a></li>`,
  ),
  "a Markdown table": lines(
    (n) => `| **${word(n)}** | ${n * 13}% | \`--${word(n + 3)}\` | not yet checked |`,
  ),
  "indented JSON": JSON.stringify(ORDERS, null, 2),
  "compact JSON": JSON.stringify(ORDERS),
  CSV: lines((n) => `${1040 + n},2026-04-${10 + (n % 19)},${word(n)},${(n * 37.31).toFixed(2)},EUR,${n % 2}`),
  "a server's log": lines(
    (n) =>
      `2026-05-08T14:${10 + n}:07.${100 + n * 29}Z ${n % 5 ? "INFO " : "ERROR"} [worker-${n % 4}] ` +
      `GET /api/v2/${word(n)}?page=${n} status=${n % 5 ? 200 : 503} duration=${n * 41}ms`,
  ),
  "a stack trace": lines(
    (n) => `    at ${word(n)}Service.handleRequest (/srv/app/src/${word(n + 1)}/index.js:${n * 23}:${n + 4})`,
  ),
  "a folder's listing": lines(
    (n) =>
      `-rw-r--r--  1 deploy staff ${String(n * 7919).padStart(7)} Mar ${n + 1} 09:41 ${word(n)}_${n}.pdf`,
  ),
  paths: lines((n) => `packages/${word(n)}/src/components/${word(n + 3)}-list/${word(n * 2)}_view.test.tsx`),
  "hex hashes": lines((n) => digest(n, "hex").slice(0, 40)),
  UUIDs: lines((n) => digest(n, "hex").replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5")),
  base64: lines((n) => `blob ${digest(n, "base64")}`),
};
