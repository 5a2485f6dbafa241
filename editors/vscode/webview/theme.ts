/** AG Grid in the colours and fonts of whichever theme VS Code has. */

import { themeQuartz } from "ag-grid-community";

export const theme = themeQuartz.withParams({
  accentColor: "var(--vscode-focusBorder)",
  backgroundColor: "var(--vscode-editor-background)",
  foregroundColor: "var(--vscode-editor-foreground)",
  borderColor: "var(--line)",
  browserColorScheme: "inherit",
  columnBorder: true,
  headerColumnBorder: true,
  headerColumnResizeHandleColor: "transparent",
  headerBackgroundColor: "var(--vscode-sideBar-background)",
  headerFontWeight: 600,
  rowHoverColor: "var(--vscode-list-hoverBackground)",
  fontFamily: "var(--vscode-font-family)",
  fontSize: "var(--vscode-font-size)",
  cellHorizontalPadding: 8,
  borderRadius: 0,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});
