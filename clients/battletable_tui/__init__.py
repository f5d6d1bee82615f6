"""The terminal client, in Textual. It is internal: its names may change in any release.

Imports point one way, from what opens a page down to what pages are made of:
entry, app → home → lobby → live → review, tutorial → table → kits, the games → board → controls →
flows → dialogs → page → base_app → look. Where a function imports a page, it is only to load that
page late, so that the first screen appears quickly.
"""
