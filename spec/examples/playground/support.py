"""Prompts for a help desk."""

TRIAGE_PROMPT = """
Sort this ticket into billing, delivery or other.
Answer with one word.
"""


def reply(name: str) -> str:
    # @prompt
    return f"Write a short, friendly reply to {name}. Promise nothing about dates."
