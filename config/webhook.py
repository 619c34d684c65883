"""Turns a server's event log into a chat channel's messages, through a webhook like Discord's.

    tail -n 0 -F server.log | WEBHOOK_URL=https://... python3 webhook.py
"""
import json
import os
import re
import sys
import urllib.request

MESSAGES = {
    "join": "**{name}** joined",
    "leave": "**{name}** {reason}",
    "chat": "**{name}**: {text}",
    "vote_end": "The vote to {proposal}: {result}",
    "round_end": "{map} ({mode}): {message}",
}


def message_for(line: str) -> str | None:
    try:
        event = json.loads(line)
    except ValueError:
        return None  # A command's answer.
    if not isinstance(event, dict) or event.get("event") not in MESSAGES or event.get("to_team"):
        return None
    # Players wrote these texts, so they must not be read as Markdown.
    fields = {name: re.sub(r"([\\*_~`|>#\[\]])", r"\\\1", str(value)) for name, value in event.items()}
    return MESSAGES[event["event"]].format_map(fields)


def post(url: str, text: str) -> None:
    body = {"content": text, "allowed_mentions": {"parse": []}}  # So that nobody can ping @everyone.
    headers = {"Content-Type": "application/json", "User-Agent": "shrapnel-webhook"}
    try:
        urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers), timeout=10).close()
    except OSError as error:
        print(f"a message was not posted: {error}", file=sys.stderr)


if __name__ == "__main__":
    webhook = os.environ.get("WEBHOOK_URL") or sys.exit("set WEBHOOK_URL to the webhook's address")
    for raw in sys.stdin.buffer:
        if message := message_for(raw.decode(errors="replace")):
            post(webhook, message)
