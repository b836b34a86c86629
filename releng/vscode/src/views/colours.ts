// Translucent, so that they work on light themes and dark ones. A theme's own highlights may look like a band.

export const BAND_HUES = [205, 130, 285, 235, 175, 325];

export const LINK_COLOUR = 'rgba(255, 160, 0, 0.25)';
