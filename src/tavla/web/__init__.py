"""The HTTP and WebSocket face of the club: routes, templates and static files."""
