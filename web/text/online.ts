/** Words that every online screen may need. */
export const onlineText = {
  unreachable: 'The server could not be reached. Check your connection and try again.',
  name: {
    label: 'Your name',
    hint: 'It is all we ask. There is no account to make.',
    rule: 'Type a name of 1 to 24 characters.',
  },
};
