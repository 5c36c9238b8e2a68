"""The public names of the authority checks, which the package loads on first use."""

# ruff: noqa: F401

from .authority.actor import Actor, require, require_scope
from .authority.callbacks import sign_callback, verify_callback
from .authority.connectors import Connector, ConnectorRegistry
from .authority.errors import AuthorityValidationError, Forbidden
from .authority.policy import ToolContract, WorkflowPolicy
from .authority.trace import TraceEvent
