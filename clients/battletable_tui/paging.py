"""A guard for the page keys in Textual's lists."""

from textual.widgets import OptionList


def fails_in(options: OptionList, action: object) -> bool:
    """Textual crashes on paging a list that is not laid out yet, which a quick key can do."""
    return action in ("page_up", "page_down") and not options.scrollable_content_region
