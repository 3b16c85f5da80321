/** Offers the tools of MCP servers. */
@NullMarked
package dev.gearloop.mcp;

import org.jspecify.annotations.NullMarked;
