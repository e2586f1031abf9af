"""What a template is given."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class View:
    """Each field is a name in `templates/<template>.html`. A name that no field gives fails the drawing."""

    template: ClassVar[str]
