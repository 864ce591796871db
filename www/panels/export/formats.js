// How the panel presents each format.

/** @type {Record<import("#wasm").ExportFormat, { label: string, use: string, advice: string }>} */
export const FORMATS = {
  png: {
    label: "PNG",
    use: "Picture",
    advice: "With no margin, a tabletop's grid lines up: set it to the same pixels a cell.",
  },
  svg: {
    label: "SVG",
    use: "Vector picture",
    advice: "Sharp at any size, and ready to edit in a drawing program.",
  },
  uvtt: {
    label: "Universal VTT",
    use: "Virtual tabletops",
    advice:
      "The fog of war picture with walls and doors, for Foundry, MapTool and Owlbear Rodeo. Foundry needs 20 or more pixels a cell.",
  },
  tmx: {
    label: "Tiled TMX",
    use: "Most game engines",
    advice: "A zip of the map and its tileset, with rooms, doors, stairs and things as objects.",
  },
  tmj: {
    label: "Tiled TMJ",
    use: "Phaser",
    advice: "A zip of the map and its tileset, with rooms, doors, stairs and things as objects.",
  },
  json: {
    label: "JSON",
    use: "Your own code",
    advice: "Tiles, rooms, doors, things and metrics. Drop it on this page to open the map again.",
  },
  ascii: {
    label: "Text",
    use: "Terminals, forums",
    advice:
      "A character a cell. < is the start and > the exit; S and L are secret and locked doors.",
  },
};
