// What a designer does in the forms, in the words that the page uses.

import assert from "node:assert/strict";
import type {Locator, Page} from "playwright-core";
import type {Studio} from "./harness";

type Scope = Page | Locator;

export const field = (scope: Scope, label: string): Locator =>
    scope.locator(`:is(input, select)[aria-label="${label}"]`);
export const button = (scope: Scope, name: string): Locator => scope.getByRole("button", {name, exact: true});
export const link = (scope: Scope, name: string): Locator => scope.getByRole("link", {name, exact: true});
export const item = (scope: Scope, name: string): Locator => scope.getByRole("listitem", {name, exact: true});
export const section = (scope: Scope, name: string): Locator => scope.getByRole("region", {name, exact: true});

export async function type(scope: Scope, label: string, text: string): Promise<void> {
    await field(scope, label).first().fill(text);
    await scope.locator(":focus").press("Enter");
}

/** Opens a menu by its button, and picks an entry. */
export async function choose(scope: Scope, menu: string, entry: string): Promise<void> {
    await button(scope, menu).first().click();
    await scope.getByRole("menuitem", {name: entry, exact: true}).click();
}

/** Answers the dialog that asks for a name. */
export async function nameIt(page: Page, name: string): Promise<void> {
    await page.getByRole("dialog").getByLabel("Name").fill(name);
    await page.keyboard.press("Enter");
}

export async function add(page: Page, opener: string, name: string): Promise<void> {
    await button(page, opener).click();
    await nameIt(page, name);
}

/** Clicks a link in the list on the left of the Model view. */
export async function open(page: Page, name: string): Promise<void> {
    await link(page.getByRole("navigation", {name: "Outline"}), name).first().click();
    await page.getByRole("heading", {level: 1, name}).waitFor();
}

export const at = (...steps: string[]): Record<string, string> => ({view: "model", at: JSON.stringify(steps)});

/** A text with one part of it changed, which it must have. */
export function replaced(text: string, ...pairs: [from: string, to: string][]): string {
    return pairs.reduce((result, [from, to]) => {
        assert.ok(result.includes(from), `The text has no ${from}`);
        return result.replace(from, () => to);
    }, text);
}

/** Saves, checks with the command that the model loads, and gives a file's text. */
export async function saved(studio: Studio, path = studio.model): Promise<string> {
    await studio.save();
    const checked = studio.deem("check", "--quiet", studio.model);
    assert.equal(checked.status, 0, checked.stderr);
    return studio.read(path);
}
