/** The plugins' tools, served over MCP. */
@NullMarked
package dev.gearloop.connect.mcp;

import org.jspecify.annotations.NullMarked;
