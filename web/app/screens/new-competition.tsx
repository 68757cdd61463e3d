import '../../online/invite/invite.css';
import type { VNode } from 'preact';
import { useProfile } from '../../account/identity.ts';
import { AlreadyPlay } from '../../account/name-form.tsx';
import { CreateForm } from '../../competitions/create-form.tsx';
import { competitionText as text } from '../../core/text/competitions.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { YourCompetitions } from './your-competitions.tsx';

export default function NewCompetition(): VNode {
  const profile = useProfile();
  return (
    <Screen title={text.title}>
      <CreateForm />
      {profile ? <YourCompetitions /> : <AlreadyPlay />}
    </Screen>
  );
}
