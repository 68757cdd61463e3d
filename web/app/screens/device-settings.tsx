import { GUIDES, preferences, STYLES, setter, THEMES } from '../../core/storage/preferences.ts';
import './style-picker.css';
import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { SHOWPIECE } from '../../../common/board/showpiece.ts';
import { canVibrate } from '../../board/feedback.ts';
import { MiniBoard } from '../../board/mini-board.tsx';
import { LanguagePicker } from '../../core/language-picker.tsx';
import { storageProblem } from '../../core/storage/store.ts';
import { settingsText as text } from '../../core/text/settings.ts';
import { Button } from '../../core/ui/button.tsx';
import { Segmented, Switch } from '../../core/ui/fields.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { toast } from '../../core/ui/toast.tsx';

function StylePicker(): VNode {
  const options = STYLES.map((style) => ({
    value: style,
    label: (
      <span class="style-sample">
        <MiniBoard {...SHOWPIECE} size={64} boardStyle={style} />
        {text.styles[style]}
      </span>
    ),
  }));
  return (
    <Segmented
      label={text.style}
      options={options}
      value={preferences.style.value}
      onChange={setter(preferences.style)}
    />
  );
}

const flag = (preference: Signal<boolean>): { checked: boolean; onChange: (on: boolean) => void } => ({
  checked: preference.value,
  onChange: setter(preference),
});

function showHintAgain(): void {
  preferences.hintSeen.value = false;
  toast(text.hintWillShow);
}

/** The settings that belong to this device and need no server. */
export function DeviceSettings(): VNode {
  return (
    <>
      {storageProblem.value && <Notice tone="warn">{text.notSaved}</Notice>}
      <Section title={text.look}>
        <LanguagePicker />
        <StylePicker />
        <Segmented
          label={text.theme}
          options={THEMES.map((value) => ({ value, label: text.themes[value] }))}
          value={preferences.theme.value}
          onChange={setter(preferences.theme)}
        />
      </Section>
      <Section title={text.play}>
        <Segmented
          label={text.guide}
          hint={text.guideHint}
          options={GUIDES.map((value) => ({ value, label: text.guides[value] }))}
          value={preferences.guide.value}
          onChange={setter(preferences.guide)}
        />
        <Switch label={text.lineUp} hint={text.lineUpHint} {...flag(preferences.lineUp)} />
        <Switch label={text.sound} {...flag(preferences.sound)} />
        {canVibrate() && <Switch label={text.vibration} {...flag(preferences.vibration)} />}
        <Switch label={text.precision} hint={text.precisionHint} {...flag(preferences.precision)} />
        <Switch label={text.turnBoard} hint={text.turnBoardHint} {...flag(preferences.turnBoard)} />
        {preferences.hintSeen.value && (
          <Button icon="help" onClick={showHintAgain}>
            {text.showHint}
          </Button>
        )}
      </Section>
    </>
  );
}
