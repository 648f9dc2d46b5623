/** Set for Claude Code, it opens the endpoint for outside events; set for `send`, it is what that presents. */
export const SECRET_VARIABLE = "CODEBASE_EXPLORER_SECRET";
