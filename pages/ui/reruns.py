"""Makes Streamlit act on everything that a quick hand sends, whole and in order.

On its own, a message from the browser breaks off the work on the one before, wherever that has got to. These
three changes reach into Streamlit, so `pyproject.toml` holds it to one minor version. They need
`runner.fastReruns` off, which gives a viewer one thread.
"""

import threading
from typing import Any

from streamlit.proto.WidgetStates_pb2 import WidgetStates
from streamlit.runtime.scriptrunner_utils import script_requests
from streamlit.runtime.state.safe_session_state import SafeSessionState

_thread = threading.local()
_run_callbacks = SafeSessionState.on_script_will_rerun
_interruption = script_requests.ScriptRequests.on_scriptrunner_yield
_merge = script_requests._coalesce_widget_states


def _run_callbacks_whole(self: SafeSessionState, states: WidgetStates | None, **options: Any) -> None:
    """Values go before clicks: what was typed just before a click is saved before the click acts."""
    if states is not None:
        states = WidgetStates(widgets=sorted(states.widgets, key=script_requests._has_active_trigger_value))
    _thread.in_callbacks = True
    try:
        _run_callbacks(self, states, **options)
    finally:
        _thread.in_callbacks = False


def _interruption_after_callbacks(self: script_requests.ScriptRequests) -> Any:
    return None if getattr(_thread, "in_callbacks", False) else _interruption(self)


def _merge_keeping_values(old: WidgetStates | None, new: WidgetStates | None) -> WidgetStates | None:
    """A change of page sends no values, and would wipe out one that is still waiting."""
    merged = _merge(old, new)
    if old is None or merged is None:
        return merged
    return WidgetStates(widgets={state.id: state for state in (*old.widgets, *merged.widgets)}.values())


def install() -> None:
    SafeSessionState.on_script_will_rerun = _run_callbacks_whole  # type: ignore[method-assign, assignment]
    script_requests.ScriptRequests.on_scriptrunner_yield = _interruption_after_callbacks  # type: ignore[method-assign]
    script_requests._coalesce_widget_states = _merge_keeping_values  # type: ignore[assignment]
