"""Why a command was turned down, as a plain sentence for whoever sent it."""


class Refusal(Exception):
    """A refused command changes nothing and costs nothing."""


class Malformed(Refusal):
    """The input cannot be read, is past a limit, or names nothing known."""


class Ambiguous(Refusal):
    """The input could mean several things."""


class Illegal(Refusal):
    """The rules do not allow it now."""


class Forbidden(Refusal):
    """It is somebody else's to do."""
