import './leaf.mjs';
import './missing.mjs';
