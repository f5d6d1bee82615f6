"""A key that does not apply is left out of the footer, and says why when it is pressed."""

from collections.abc import Iterator

from textual.binding import Binding, BindingsMap


class KeyReasons:
    """For a page or a board. It is no node, since Textual takes styles from the first node base."""

    _bindings: BindingsMap

    def why_not(self, action: str) -> str:
        """Why one of its keys does not apply just now. Empty if it does."""
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.why_not(action)

    def reasons_against(self, key: str) -> Iterator[tuple[Binding, str]]:
        for binding in self._bindings.key_to_bindings.get(key, ()):
            if reason := self.why_not(binding.action.partition("(")[0]):
                yield binding, reason
