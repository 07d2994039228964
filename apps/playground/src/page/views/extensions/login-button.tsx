import { LogIn } from 'lucide-react';
import { useLink, useTask } from '../../link/hooks.js';
import { goToLogin } from '../../link/login.js';
import { Button } from '../../parts/button.js';
import { Alert } from '../../parts/states.js';

/** Goes to the login page of an extension's provider, or says why it cannot. */
export function LoginButton({ name }: { name: string }) {
  const link = useLink();
  const task = useTask<void>();
  return (
    <>
      <Button
        icon={LogIn}
        tone="primary"
        busy={task.busy}
        onClick={() => task.run((signal) => goToLogin(link, name, signal))}
      >
        Log in
      </Button>
      <Alert failure={task.failure} />
    </>
  );
}
