"""The release, which the module and the service share."""

__version__ = "0.1.0"
