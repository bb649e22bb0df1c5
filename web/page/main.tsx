import './styles/index.css';
import { render } from 'preact';
import { App } from './shell/app.tsx';
import { registerViews, type View } from './state/views.ts';

registerViews(import.meta.glob<View>('./views/*/view.tsx', { eager: true, import: 'view' }));
if (document.getElementById('too-old')?.hidden) render(<App />, document.body);
