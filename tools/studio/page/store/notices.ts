// Short messages that appear in a corner of the page.

import {signal} from "@preact/signals";

export interface Notice {
    text: string;
    /** An error stays until it is dismissed, and the others go by themselves. */
    tone: "info" | "error";
    action?: {label: string; run: () => void};
}

const SHOWN_MS = 5000;

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
    notices.value = notices.peek().filter((other) => other !== notice);
}

/** It takes the place of any passing notice, and of any with the same text. */
export function notify(text: string, tone: Notice["tone"] = "info", action?: Notice["action"]): Notice {
    const notice = {text, tone, action};
    notices.value = [...notices.peek().filter((other) => other.tone === "error" && other.text !== text), notice];
    if (tone !== "error") {
        setTimeout(() => dismiss(notice), SHOWN_MS);
    }
    return notice;
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** For `.catch()`. */
export function notifyFailure(error: unknown): void {
    notify(messageOf(error), "error");
}
