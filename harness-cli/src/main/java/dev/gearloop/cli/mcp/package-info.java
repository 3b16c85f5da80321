/** The MCP server. */
@NullMarked
package dev.gearloop.cli.mcp;

import org.jspecify.annotations.NullMarked;
